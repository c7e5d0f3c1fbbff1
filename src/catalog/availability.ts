import type { Note } from '../contract/notes';
import type { Settings } from '../settings/model';
import type { Requirements } from '../skill/head';
import type { Env, Host } from '../system/host';
import { findProgram } from '../system/programs';
import { memoise } from '../system/values';
import type { View } from './types';

/** What a surface offers the skills that run on it. */
export interface SurfaceFeatures {
  platform: string;
  env: Env;
  capabilities: string[];
  /** Absent where the host's tools are unknown. */
  tools?: string[];
  hasProgram: (name: string) => boolean;
}

const SKILL_TOOLS = ['skills_list', 'skill_search', 'skill_load', 'skill_read_resource'];

export function featuresOf(host: Host, settings: Settings, { workspace, surface }: View): SurfaceFeatures {
  const isOwnChat = surface === 'app' || surface === 'cli';
  // The setting governs Skillcase's own chat; another host brings its own shell.
  const hasShell = settings.chat.run_commands || !isOwnChat;
  const tools = [...SKILL_TOOLS, 'skill_diagnose', 'skill_manage'];
  if (workspace !== null) tools.push('read_file');
  if (hasShell) tools.push('run_command');
  return {
    platform: host.platform,
    env: host.env,
    capabilities: [
      ...(workspace === null ? [] : ['workspace']),
      ...(hasShell ? ['shell'] : []),
      ...settings.skills.capabilities,
    ],
    tools: isOwnChat ? tools : undefined,
    hasProgram: memoise((name: string) => findProgram(host, name) !== null),
  };
}

/** Why a skill cannot run here, if it cannot. */
export function unmetNeed(needs: Requirements, features: SurfaceFeatures): Note | undefined {
  const { platforms, bins = [], anyBins, install } = needs;
  if (platforms && !platforms.includes(features.platform)) return { code: 'wrong-platform', platforms };
  const programs = bins.filter((name) => !features.hasProgram(name));
  if (programs.length > 0) return { code: 'needs-programs', names: programs, any: false, install };
  if (anyBins && !anyBins.some(features.hasProgram))
    return { code: 'needs-programs', names: anyBins, any: true, install };
  const tools = (needs.tools ?? []).filter((name) => features.tools?.includes(name) === false);
  if (tools.length > 0) return { code: 'needs-tools', names: tools };
  const capabilities = (needs.capabilities ?? []).filter((name) => !features.capabilities.includes(name));
  return capabilities.length > 0 ? { code: 'needs-capabilities', names: capabilities } : undefined;
}
