import { test as base } from 'vitest';
import { requireSkill } from '../../src/catalog/find';
import type { Surface } from '../../src/contract/skills';
import { Core } from '../../src/core/core';
import { createHost, type Via } from '../../src/system/host';
import { Sandbox } from './sandbox';

/** A sandbox that can also run the core in this process. */
export class Box extends Sandbox {
  private cores: Core[] = [];
  closers: (() => unknown)[] = [];

  get host() {
    return createHost('cli', this.env);
  }

  async core(via: Via = 'cli') {
    const core = await Core.open({ ...this.host, via });
    this.cores.push(core);
    return core;
  }

  viewOf(workspace?: string, surface: Surface = 'cli') {
    return { workspace: workspace === undefined ? null : this.path(workspace), surface };
  }

  /** What a fresh process sees. */
  async catalog(workspace?: string, surface?: Surface) {
    return (await this.core()).catalog(this.viewOf(workspace, surface));
  }

  async find(ref: string, workspace?: string) {
    return requireSkill(await this.catalog(workspace), ref);
  }

  /** The state of each skill but the built-in ones, by id, in order. */
  async states(workspace?: string, surface?: Surface) {
    const { skills } = await this.catalog(workspace, surface);
    return Object.fromEntries(
      skills.filter(({ root }) => root.source !== 'builtin').map(({ id, state }) => [id, state]),
    );
  }

  dispose() {
    for (const closer of this.closers) closer();
    for (const core of this.cores) core.close();
    this.remove();
  }
}

export const test = base.extend<{ box: Box }>({
  box: async ({}, provide) => {
    const box = new Box();
    await provide(box);
    box.dispose();
  },
});

export const posixTest = test.skipIf(process.platform === 'win32');

export const codes = (notes: { code: string }[] = []) => notes.map(({ code }) => code);

export const SEEDED = { seed: 20270102, numRuns: 300 };
