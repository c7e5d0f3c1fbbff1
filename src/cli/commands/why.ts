import { explain } from '../../catalog/why';
import { STEP_NAMES } from '../../contract/messages/steps';
import { isError, say, sayInFull } from '../../contract/notes';
import type { Context } from '../context';
import { diagnosticJson } from '../shapes';
import { diagnosticLine, table, type Segment } from '../terminal';

const mark = (ok: boolean): Segment => (ok ? ['green', '✓'] : ['red', '✗']);

export function why(context: Context, subject: string): void {
  const { steps, diagnostics, action, ...rest } = explain(
    context.host,
    context.core.catalog(context.view),
    subject,
    process.cwd(),
  );
  context.result(
    () => ({
      ...rest,
      steps: steps.map(({ step, ok, note }) => ({ step, ok, code: note.code, message: say(note) })),
      diagnostics: diagnostics.map(diagnosticJson),
      action: sayInFull(action),
    }),
    () => [
      [['bold', rest.subject], rest.state ? `: ${rest.state}` : ': not loaded'],
      ...table(steps.map(({ step, ok, note }) => [mark(ok), STEP_NAMES[step].en, say(note)])),
      ...diagnostics
        .filter((found) => !isError(found))
        .map((found) => diagnosticLine(rest.id ?? rest.subject, found)),
      '',
      [['bold', 'What to do: '], sayInFull(action)],
    ],
  );
  if (rest.id === undefined && steps[0]?.note.code === 'unknown-skill') context.fail();
}
