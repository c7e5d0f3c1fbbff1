import { featuresOf } from '../catalog/availability';
import type { SkillDetail } from '../contract/skills';
import { tokensIn } from '../contract/tokens';
import { manifestKey, readManifest } from '../library/manifest';
import { isOwned } from '../library/places';
import { isRemovable } from '../core/remove';
import { entryTokens } from '../prompt/listing';
import { listOf } from '../skill/fields';
import { lintSkill } from '../skill/lint';
import { readSkill } from '../skill/parse';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import type { Listed } from './session';

function originOf(host: Host, folder: string): string | undefined {
  try {
    return readManifest(host).skills[manifestKey(host, folder)]?.source;
  } catch {
    // A damaged manifest is reported by whatever would write to it, and is no reason to hide a skill.
    return undefined;
  }
}

/** All that the preview shows of one skill, read from disk now. */
export function detailOf(host: Host, { catalog, skill }: Listed): SkillDetail {
  const parsed = readSkill(skill);
  const { frontmatter, head, text } = parsed;
  const { tools = [] } = featuresOf(host, catalog.settings, catalog.view);
  return {
    id: skill.id,
    path: abbreviate(skill.path, host.userHome),
    locations: skill.locations.map(({ path }) => abbreviate(path, host.userHome)),
    text: text ?? null,
    bodyLine: frontmatter.bodyLine,
    fields: frontmatter.data,
    allowedTools: listOf(frontmatter.fields.get('allowed-tools')?.value).map((name) => ({
      name,
      available: tools.includes(name),
    })),
    diagnostics: [
      ...lintSkill(parsed, skill),
      ...skill.diagnostics.filter(({ code }) => code === 'env-missing'),
    ],
    entryTokens: entryTokens(skill),
    bodyTokens: tokensIn(head.bodyBytes),
    editable: isOwned(skill),
    origin: originOf(host, skill.real),
    removable: isRemovable(skill),
  };
}
