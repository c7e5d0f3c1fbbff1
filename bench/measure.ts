export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
export const median = (values: number[]): number => percentile(values, 0.5);

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeated<T>(times: number, work: (round: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

/** One figure for each label, at one size. */
export type Column = Record<string, number | string>;

export function printTable(title: string, sizes: number[], columns: Column[]): void {
  const show = (value: number | string = ''): string =>
    typeof value === 'number' ? Math.round(value).toLocaleString('en') : value;
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const labels = [...new Set(columns.flatMap(Object.keys))];
  console.log(
    [
      '',
      row([title, ...sizes.map(show)]),
      row(['---', ...sizes.map(() => '--:')]),
      ...labels.map((label) => row([label, ...columns.map((column) => show(column[label]))])),
    ].join('\n'),
  );
}

export const ratio = (a: number, b: number): string => `${(a / b).toFixed(1)}×`;
