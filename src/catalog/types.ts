import type { Diagnostic, Note, Problem } from '../contract/notes';
import type { State, Surface } from '../contract/skills';
import type { Settings } from '../settings/model';
import type { Found, ResolvedRoot } from './found';
import type { RefIndex } from './refs';

export interface Discovery {
  /** Earliest first. */
  found: Found[];
  roots: ResolvedRoot[];
  problems: Problem[];
  refs: RefIndex;
}

export interface Skill extends Found {
  state: State;
  reason: Note;
  shadowedBy?: string;
  pinned: boolean;
  diagnostics: Diagnostic[];
}

export interface View {
  /** The real path of the open folder. */
  workspace: string | null;
  surface: Surface;
}

/** Everything known at one moment. It never changes: a change on disk makes a new one. */
export interface Catalog {
  view: View;
  settings: Settings;
  /** In the order of `discovery.found`. */
  skills: Skill[];
  discovery: Discovery;
  problems: Problem[];
}
