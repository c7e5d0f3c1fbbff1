import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PROJECT = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(PROJECT, 'out/cli/skillcase.cjs');

export const skillText = (name: string, fields = '', body = `The body of ${name}.`) =>
  `---\nname: ${name}\n${/^description:/m.test(fields) ? '' : `description: All about ${name}.\n`}${fields && `${fields}\n`}---\n\n${body}\n`;

/** A scratch home with a cleared environment. Relative paths are inside it. */
export class Sandbox {
  readonly dir = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'skillcase-')));
  readonly env: Record<string, string> = {
    PATH: process.env.PATH!,
    HOME: this.dir,
    USERPROFILE: this.dir,
    SKILLCASE_CLAUDE_MANAGED: path.join(this.dir, 'managed'),
    ...(process.platform === 'win32' && { SystemRoot: process.env.SystemRoot!, TEMP: os.tmpdir() }),
  };

  path(file = '') {
    return path.resolve(this.dir, file);
  }

  write(file: string, content: string | Uint8Array) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content);
    return this.path(file);
  }

  /** A skill named after its folder. */
  skill(folder: string, fields = '', body?: string) {
    this.write(`${folder}/SKILL.md`, skillText(path.basename(folder), fields, body));
    return this.path(folder);
  }

  mkdir(folder: string) {
    fs.mkdirSync(this.path(folder), { recursive: true });
    return this.path(folder);
  }

  link(file: string, target: string) {
    this.mkdir(path.dirname(file));
    fs.symlinkSync(this.path(target), this.path(file));
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  has(file: string) {
    return fs.lstatSync(this.path(file), { throwIfNoEntry: false }) !== undefined;
  }

  remove(file = '') {
    fs.rmSync(this.path(file), { recursive: true, force: true, maxRetries: 5 });
  }

  configure(yaml: string) {
    this.write('.skillcase/config.yaml', yaml);
  }

  get config() {
    return this.read('.skillcase/config.yaml');
  }

  /** Every file below a folder, with its text. */
  tree(folder = ''): Record<string, string> {
    const files = fs.readdirSync(this.path(folder), { recursive: true, encoding: 'utf8' }).sort();
    return Object.fromEntries(
      files
        .filter((file) => fs.lstatSync(this.path(path.join(folder, file))).isFile())
        .map((file) => [file.replaceAll('\\', '/'), this.read(path.join(folder, file))]),
    );
  }

  exec(program: string, words: string[], { cwd = this.dir, env = {}, timeout = 120_000 } = {}) {
    return new Promise<{ code: number | string; out: string; err: string }>((resolve) => {
      const child = execFile(
        program,
        words,
        { cwd, env: { ...this.env, ...env }, timeout, maxBuffer: 2 ** 28 },
        (error, out, err) => resolve({ code: error ? (error.signal ?? error.code!) : 0, out, err }),
      );
      child.stdin?.end();
    });
  }

  /** Runs the built command line. */
  run(...words: string[]) {
    return this.exec(process.execPath, [CLI, ...words]);
  }

  /** The same, for a step that must work. */
  async must(...words: string[]) {
    const result = await this.run(...words);
    if (result.code !== 0) throw new Error(`${words.join(' ')}: ${result.err}`);
    return result;
  }

  async json(...words: string[]): Promise<any> {
    const { out, err } = await this.run(...words, '--json');
    if (out === '') throw new Error(err);
    return JSON.parse(out);
  }
}
