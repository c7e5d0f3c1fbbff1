import fs from 'node:fs';
import path from 'node:path';
import { parse as parseLeniently, type ParseError } from 'jsonc-parser';
import * as z from 'zod/mini';
import { endpointFile, storedEndpointSchema } from '../chat/endpoint-files';
import { noteOf, type Note } from '../contract/notes';
import { DEFAULT_PREFERENCES, preferencesSchema, type Preferences } from '../contract/preferences';
import { withoutBom } from '../contract/text';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isPresent } from '../system/read';
import { recordText } from '../system/records';
import { asStrings, asTable, dig, isTable } from '../system/values';
import { rename, writeAtomically } from '../system/write';

const VERSION = 2;

const windowSchema = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  maximized: z.boolean(),
});

export interface StoredState {
  preferences: Preferences;
  /** Ids of endpoints, the latest choice first. */
  chosenModels: string[];
  window?: z.infer<typeof windowSchema>;
}

/** Takes from a value whatever fits its schema, and remembers if anything did not. */
class Salvage {
  hasLoss = false;

  /** Of a list or a table that does not fit as a whole, the members that do. */
  take<T>(schema: z.ZodMiniType<T>, value: unknown, fallback: T): T {
    if (value === undefined) return fallback;
    const whole = schema.safeParse(value);
    if (whole.success) return whole.data;
    this.hasLoss = true;
    const fits = (part: unknown): boolean => schema.safeParse(part).success;
    const members = Array.isArray(value)
      ? value.filter((item) => fits([item]))
      : Object.fromEntries(
          Object.entries(asTable(value)).filter((entry) => fits(Object.fromEntries([entry]))),
        );
    return schema.safeParse(members).data ?? fallback;
  }
}

const firstEndpointsSchema = z.array(z.omit(storedEndpointSchema, { version: true, added: true }));

/** What belongs to the app alone. A file that is damaged or newer is kept, and what can be read of it is used. */
export class AppState {
  /** For the user to hear of. */
  readonly faults: Note[] = [];
  private readonly file: string;
  private stored: StoredState;
  /** Version 1 had the endpoints here. They stay until each has a file of its own. */
  private firstModels: unknown;

  constructor(private readonly host: Host) {
    this.file = path.join(host.home, 'app', 'state.json');
    const salvage = new Salvage();
    const saved = this.read(salvage);
    const preferences = Object.entries(preferencesSchema.shape).map(([key, schema]) => [
      key,
      salvage.take<unknown>(schema, dig(saved, 'preferences', key), dig(DEFAULT_PREFERENCES, key)),
    ]);
    this.stored = {
      preferences: Object.fromEntries(preferences) as Preferences,
      chosenModels: salvage.take(
        z.array(z.string()),
        dig(saved, 'chosenModels'),
        asStrings(dig(saved, 'models', 'chosen')),
      ),
      window: salvage.take(z.optional(windowSchema), dig(saved, 'window'), undefined),
    };
    this.firstModels = dig(saved, 'models');
    const endpoints = salvage.take(firstEndpointsSchema, dig(saved, 'models', 'endpoints'), []);
    if (Number(dig(saved, 'version')) > VERSION) salvage.hasLoss = true;

    try {
      if (salvage.hasLoss) this.keepOriginal();
      if (this.firstModels !== undefined) this.moveEndpointsOut(endpoints);
      if (salvage.hasLoss || dig(saved, 'models') !== undefined) this.update({});
    } catch (error) {
      this.faults.push(noteOf(error));
    }
  }

  private read(salvage: Salvage): unknown {
    if (!isPresent(this.file)) return {};
    const errors: ParseError[] = [];
    try {
      const saved: unknown = parseLeniently(withoutBom(fs.readFileSync(this.file, 'utf8')), errors);
      salvage.hasLoss = errors.length > 0 || !isTable(saved) || !isTable(saved.preferences ?? {});
      return saved;
    } catch {
      salvage.hasLoss = true;
      return {};
    }
  }

  /** By a rename, which needs no room on the disk and no right to read. */
  private keepOriginal(): void {
    const { userHome, now } = this.host;
    const kept = this.file.replace(/json$/, `${now().toISOString().replace(/\D/g, '')}.json`);
    rename(this.file, kept);
    this.faults.push({
      code: 'state-damaged',
      path: abbreviate(this.file, userHome),
      kept: abbreviate(kept, userHome),
    });
  }

  private moveEndpointsOut(endpoints: z.infer<typeof firstEndpointsSchema>): void {
    endpoints.forEach((endpoint, added) => {
      const file = endpointFile(this.host, endpoint.id);
      if (!isPresent(file)) writeAtomically(file, recordText({ version: 1, ...endpoint, added }), 0o600);
    });
    this.firstModels = undefined;
  }

  get values(): StoredState {
    return this.stored;
  }

  update(changes: Partial<StoredState>): void {
    this.stored = { ...this.stored, ...changes };
    writeAtomically(
      this.file,
      recordText({ version: VERSION, ...this.stored, models: this.firstModels }),
      0o600,
    );
  }
}
