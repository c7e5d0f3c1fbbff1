const BYTE_LIMIT = 120;

/** A folder name that every system accepts. Letters of all scripts are kept, so names stay distinct. */
export function folderNameFor(name: string): string {
  const safe = name
    .normalize()
    .replace(/[\p{C}\s<>:"/\\|?*]+/gu, '-')
    .replace(/^[.-]+|[.-]+$/g, '');
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(BYTE_LIMIT));
  const isReserved = /^(?:con|prn|aux|nul|com\d|lpt\d|node_modules|__pycache__)(?:\.|$)/i.test(safe);
  return (isReserved ? 'skill-' : '') + safe.slice(0, read) || 'skill';
}
