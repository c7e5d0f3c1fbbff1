import type * as z from 'zod/mini';
import { Failure } from '../contract/notes';
import { BOM, withoutBom } from '../contract/text';
import { complaintOf, parseTable, type Syntax } from '../system/formats';
import { rewriteJson } from '../system/json-text';
import { parseRecord, recordText } from '../system/records';
import { rewriteToml } from '../system/toml-text';
import { isSameValue, type Table } from '../system/values';

/** How one kind of settings file is read and written. */
export interface SettingsFormat {
  /** Stored with a change, to find the format again. */
  name: string;
  /**
   * `foreign`: another program's, so a copy goes to the trash before each write.
   * `bookkeeping`: it describes other steps, so it is never shown or asked about.
   */
  role: 'own' | 'foreign' | 'bookkeeping';
  newFileMode?: number;
  /** Throws a `Failure` that names the file. Undefined stands for no file. */
  read: (text: string | undefined, file: string) => Table;
  /** Text that reads as `wanted`, changed as little as can be. */
  write: (text: string | undefined, current: Table, wanted: Table, file: string) => string;
}

export type Formats = Record<string, SettingsFormat>;

export function foreignFormat(syntax: Syntax): SettingsFormat {
  return {
    name: syntax,
    role: 'foreign',
    read(text, file) {
      try {
        return parseTable(text ?? '', syntax);
      } catch (error) {
        throw new Failure({ code: 'damaged-file', path: file, detail: complaintOf(error) });
      }
    },
    write(saved = '', current, wanted, file) {
      try {
        const text = (syntax === 'toml' ? rewriteToml : rewriteJson)(withoutBom(saved), current, wanted);
        if (isSameValue(parseTable(text, syntax), wanted)) return (saved.startsWith(BOM) ? BOM : '') + text;
      } catch {
        // Told below, like text that parses as something else.
      }
      throw new Failure({ code: 'agent-edit-unsafe', file });
    },
  };
}

/** One of Skillcase's own JSON files. `blank` is what no file stands for. */
export const bookkeepingFormat = <T extends { version: number }>(
  name: string,
  schema: z.ZodMiniType<T>,
  blank: T,
): SettingsFormat => ({
  name,
  role: 'bookkeeping',
  newFileMode: 0o600,
  read: (text, file) => (text === undefined ? blank : parseRecord(file, text, schema)),
  write: (_text, _current, wanted) => recordText(wanted),
});
