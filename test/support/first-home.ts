import fs from 'node:fs';
import path from 'node:path';
import { PROJECT, type Sandbox } from './sandbox';

/** Lays out the home that version 0.1.0 wrote, with each file dated as it was then. */
export function unpackFirstHome(box: Sandbox) {
  const fixture = fs.readFileSync(path.join(PROJECT, 'test/fixtures/home-0.1.0.json'), 'utf8');
  const { folders, files, links } = JSON.parse(fixture.replaceAll('{HOME}', box.dir));
  const written = new Date('2027-01-02T13:39:47Z');
  for (const folder of folders) box.mkdir(folder);
  for (const [file, text] of Object.entries<string>(files))
    fs.utimesSync(box.write(file, text), written, written);
  for (const [link, target] of Object.entries<string>(links)) box.link(link, target);
}
