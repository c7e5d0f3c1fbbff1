export interface ProseLine {
  text: string;
  /** From 0. */
  index: number;
  offset: number;
}

/** The lines outside fenced code, read one at a time so that a caller can stop early. */
export function* proseLines(body: string): Generator<ProseLine> {
  let fence = '';
  for (let start = 0, index = 0; start < body.length; index++) {
    const newline = body.indexOf('\n', start);
    const end = newline === -1 ? body.length : newline;
    const text = body.slice(start, end);
    const offset = start;
    start = end + 1;
    const [, marker = '', info = ''] = /^\s*(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    if (fence) {
      if (marker.startsWith(fence) && info.trim() === '') fence = '';
    } else if (marker && !info.includes('`')) fence = marker;
    else yield { text, index, offset };
  }
}
