import type { ModelMessage } from 'ai';
import { skillWithId } from '../catalog/find';
import type { Catalog } from '../catalog/types';
import type { ToolStep, Turn } from '../contract/chat';

/** What an earlier result may still say. A skill that has since been switched off is in no request. */
function outputNow(catalog: Catalog, { tool, skill, output }: ToolStep): string {
  if (tool === 'skills_list' || tool === 'skill_search')
    return '[Left out, since skills may have changed. Call again if you need it.]';
  if (skill && skillWithId(catalog, skill.id)?.state !== 'active')
    return '[Left out: this skill is no longer active.]';
  return output ?? '[Interrupted.]';
}

/** Earlier turns as a model gets them again: without the bodies that were tagged in them. */
export function historyOf(catalog: Catalog, turns: Turn[]): ModelMessage[] {
  return turns
    .filter(({ local }) => !local)
    .flatMap(({ message, steps }): ModelMessage[] => [
      { role: 'user', content: message },
      ...steps.flatMap((step, index): ModelMessage[] => {
        const [before, after] = [steps[index - 1], steps[index + 1]];
        // Text that leads up to a call goes in the same message, as providers expect.
        if ('text' in step)
          return (after && !('text' in after)) || !step.text.trim()
            ? []
            : [{ role: 'assistant', content: step.text }];
        const lead =
          before && 'text' in before && before.text.trim()
            ? [{ type: 'text', text: before.text } as const]
            : [];
        const call = { toolCallId: step.callId, toolName: step.tool };
        return [
          { role: 'assistant', content: [...lead, { type: 'tool-call', ...call, input: step.input }] },
          {
            role: 'tool',
            content: [
              { type: 'tool-result', ...call, output: { type: 'text', value: outputNow(catalog, step) } },
            ],
          },
        ];
      }),
    ]);
}
