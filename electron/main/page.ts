import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { app, protocol } from 'electron';
import { isWithin } from '../../src/system/paths';

const SCHEME = 'app';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** `npm run dev` serves the page from Vite. */
export const PAGE_URL = (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://skillcase/`;

const policy = (nonce: string): string =>
  `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** A scheme of its own, since a page loaded from file: could reach every file on the disk. */
export function servePage(): void {
  const folder = path.join(import.meta.dirname, '..', 'renderer');
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const file = path.join(folder, pathname === '/' ? 'index.html' : pathname);
    const type = TYPES[path.extname(file)];
    const content =
      type && isWithin(folder, file) ? await fs.readFile(file).catch(() => undefined) : undefined;
    if (!type || !content) return new Response(null, { status: 404 });
    const nonce = randomUUID();
    return new Response(type === 'text/html' ? content.toString().replaceAll('CSP_NONCE', nonce) : content, {
      headers: { 'content-type': `${type}; charset=utf-8`, 'content-security-policy': policy(nonce) },
    });
  });
}
