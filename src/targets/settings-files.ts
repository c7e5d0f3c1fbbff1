import { isDeepStrictEqual } from 'node:util';
import type { Disk } from '../catalog/disk';
import { Failure, type Note } from '../contract/notes';
import { BOM, withoutBom } from '../contract/text';
import { complaintOf, parseTable } from '../system/formats';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { readTextIfPresent } from '../system/read';
import { lazy, type Table } from '../system/values';
import type { SettingsFile } from './agent';
import { JsonSettings } from './json-settings';
import { readLedger } from './ledger';

interface Loaded {
  /** As it is on disk; undefined if it does not exist. */
  saved?: string;
  text?: string;
  table: Table;
  fault?: Note;
}

/** Other programs' settings files. Edits are staged in memory, so that their effect can be judged first. */
export class SettingsFiles {
  private readonly loaded = new Map<string, Loaded>();
  readonly ledger = lazy(() => readLedger(this.host));

  constructor(
    private readonly host: Host,
    private readonly disk?: Disk,
  ) {}

  private load(file: SettingsFile): Loaded {
    let loaded = this.loaded.get(file.path);
    if (loaded) return loaded;
    this.disk?.follow(file.path);
    try {
      const saved = readTextIfPresent(file.path);
      loaded = { saved, text: saved, table: this.parse(file, saved ?? '') };
    } catch (error) {
      const fault: Note = {
        code: 'agent-file-broken',
        agent: file.agent,
        file: abbreviate(file.path, this.host.userHome),
        detail: complaintOf(error),
      };
      loaded = { table: {}, fault };
    }
    this.loaded.set(file.path, loaded);
    return loaded;
  }

  private parse(file: SettingsFile, text: string): Table {
    const table = parseTable(text, file.format);
    const fault = file.fault?.(table);
    if (fault) throw new Error(fault);
    return table;
  }

  /** A file that the agent would reject counts as empty. */
  read(file: SettingsFile): Table {
    return this.load(file).table;
  }

  exists(file: SettingsFile): boolean {
    const { text, fault } = this.load(file);
    return text !== undefined || fault !== undefined;
  }

  get faults(): Note[] {
    return [...this.loaded.values()].flatMap(({ fault }) => fault ?? []);
  }

  /** Stages an edit, which must parse again and may change nothing outside the top-level key `section`. */
  edit(file: SettingsFile, section: string, change: (text: string) => string): void {
    const loaded = this.load(file);
    if (loaded.fault) throw new Failure(loaded.fault);
    const before = loaded.text ?? '';
    const rest = (table: Table): Table => ({ ...table, [section]: undefined });
    try {
      const text = (before.startsWith(BOM) ? BOM : '') + change(withoutBom(before));
      const table = this.parse(file, text);
      if (!isDeepStrictEqual(rest(table), rest(loaded.table))) throw new Error('Other settings would change');
      if (text !== before) Object.assign(loaded, { text, table });
    } catch {
      throw new Failure({ code: 'agent-edit-unsafe', file: abbreviate(file.path, this.host.userHome) });
    }
  }

  editJson(file: SettingsFile, section: string, change: (json: JsonSettings) => void): void {
    const displaced = (this.ledger().displaced[file.path] ??= {});
    this.edit(file, section, (text) => {
      const json = new JsonSettings(text, displaced);
      change(json);
      return json.text;
    });
  }

  get staged(): { path: string; saved?: string; text: string }[] {
    return [...this.loaded].flatMap(([path, { saved, text }]) =>
      text === undefined || text === saved ? [] : [{ path, saved, text }],
    );
  }
}
