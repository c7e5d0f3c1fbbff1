import dns from 'node:dns/promises';
import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import ipaddr from 'ipaddr.js';
import { Agent, buildConnector, request, type Dispatcher } from 'undici';
import { Failure } from '../../contract/notes';
import { errorCode, MIB } from '../../system/read';
import type { Network } from './network';
import type { Fetching } from './tree';

const REDIRECT_LIMIT = 5;
const SILENCE_LIMIT_MS = 60_000;

const systemNetwork = (): Network => ({
  resolve: async (hostname) => (await dns.lookup(hostname, { all: true })).map(({ address }) => address),
  connect: buildConnector({}),
});

/** VPN clients hand out this range in place of real addresses. */
const VPN_RANGE = ipaddr.IPv4.parseCIDR('198.18.0.0/15');

function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  if (address.range() === 'rfc6052') return isPublicAddress(address.toByteArray().slice(12).join('.'));
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast' || address.match(VPN_RANGE);
  return address.range() === 'unicast' && address.match(ipaddr.IPv6.parseCIDR('2000::/3'));
}

/** Checks the very addresses that it then connects to, so that a second DNS answer cannot differ. */
function guarded({ resolve, connect }: Network): buildConnector.connector {
  const open = async (
    options: buildConnector.Options,
  ): Promise<NonNullable<Parameters<buildConnector.Callback>[1]>> => {
    const host = options.hostname.replace(/^\[|\]$/g, '');
    const isLiteral = ipaddr.isValid(host);
    const addresses = isLiteral ? [host] : await resolve(host);
    if (!addresses.every(isPublicAddress)) throw new Failure({ code: 'address-private', host });
    let failure: unknown = new Error('no address');
    for (const hostname of addresses) {
      try {
        return await new Promise((opened, failed) => {
          connect({ ...options, hostname, servername: isLiteral ? undefined : host }, (error, socket) =>
            error ? failed(error) : opened(socket),
          );
        });
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  };
  return (options, callback) =>
    void open(options).then(
      (socket) => callback(null, socket),
      (error: Error) => callback(error, null),
    );
}

export interface Download {
  limit: number;
  /** Sent to the first address's origin only. */
  headers?: Record<string, string>;
  /** Puts a status other than 200 into words, if it has better ones. */
  explain?: (response: Dispatcher.ResponseData) => Failure | undefined;
}

/** Downloads to a scratch file and returns its path. Every hop must be https and public. */
export async function download(
  fetching: Fetching,
  address: string,
  { limit, headers, explain }: Download,
): Promise<string> {
  const { signal, progress } = fetching;
  if (!URL.canParse(address)) throw new Failure({ code: 'url-not-https' });
  const dispatcher = new Agent({
    connect: guarded(fetching.network ?? systemNetwork()),
    headersTimeout: SILENCE_LIMIT_MS,
    bodyTimeout: SILENCE_LIMIT_MS,
  });
  const first = new URL(address);
  let url = first;
  try {
    for (let hops = 0; ; hops++) {
      if (url.protocol !== 'https:' || url.username || url.password)
        throw new Failure({ code: 'url-not-https' });
      const response = await request(url, {
        dispatcher,
        signal,
        headers: { 'user-agent': `skillcase/${APP_VERSION}`, ...(url.origin === first.origin && headers) },
      });
      const {
        statusCode,
        body,
        headers: { location },
      } = response;
      if (statusCode === 200) {
        const file = path.join(fetching.scratch(), 'download');
        let done = 0;
        const counted = async function* (chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
          for await (const chunk of chunks) {
            done += chunk.length;
            if (done > limit) throw new Failure({ code: 'source-too-large', limit: `${limit / MIB} MiB` });
            progress({ step: 'fetching', done });
            yield chunk;
          }
        };
        await pipeline(body, counted, fs.createWriteStream(file));
        return file;
      }
      await body.dump();
      if (typeof location !== 'string' || hops === REDIRECT_LIMIT)
        throw explain?.(response) ?? new Error(`HTTP ${statusCode}`);
      url = new URL(location, url);
    }
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof Failure
      ? error
      : new Failure({ code: 'download-failed', host: url.host, detail: errorCode(error) });
  } finally {
    await dispatcher.destroy();
  }
}
