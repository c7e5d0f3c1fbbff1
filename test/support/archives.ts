import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { ZipFile } from 'yazl';
import type { Sandbox } from './sandbox';

/** Values are text, or text and a mode. */
export async function zipOf(files: Record<string, string | Buffer | [string, number]>) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    zip.addBuffer(
      Buffer.from(Array.isArray(content) ? content[0] : content),
      name,
      Array.isArray(content) ? { mode: content[1] } : {},
    );
  }
  zip.end();
  return buffer(zip.outputStream);
}

export class Repository {
  readonly url: string;

  constructor(
    private box: Sandbox,
    readonly folder: string,
  ) {
    this.url = pathToFileURL(box.mkdir(folder)).href;
    this.git('init', '-q', '-b', 'main');
  }

  gitBytes(...words: string[]) {
    return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...words], {
      cwd: this.box.path(this.folder),
      env: this.box.env,
      stdio: 'pipe',
      maxBuffer: 2 ** 30,
    });
  }

  git(...words: string[]) {
    return this.gitBytes(...words)
      .toString()
      .trim();
  }

  commit() {
    this.git('add', '-A');
    this.git('commit', '-q', '-m', 'Change');
    return this.git('rev-parse', 'HEAD');
  }
}
