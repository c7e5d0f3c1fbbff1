import { activeSkills } from '../catalog/find';
import type { Catalog, Skill } from '../catalog/types';
import { slashName } from '../contract/skills';
import { BUILT_IN_COMMANDS, type ExplicitCommand } from '../skill/head';
import { perObject } from '../system/values';

export interface Command {
  name: string;
  skill: Skill;
  explicit?: ExplicitCommand;
}

/** On other surfaces a skill has only the explicit commands that name them. */
const NAME_COMMAND_SURFACES = ['app', 'cli', 'api'];

/** The commands of some skills. On a collision a built-in command wins, then a name, then root order. */
export function commandsOfSkills(catalog: Catalog, skills: Skill[]): Map<string, Command> {
  const { surface } = catalog.view;
  const invocable = skills.filter(({ head }) => !head.hiddenFromUser);
  const commands = new Map<string, Command>();
  const add = (command: Command): void => {
    if (!commands.has(command.name) && !BUILT_IN_COMMANDS.includes(command.name))
      commands.set(command.name, command);
  };
  for (const skill of NAME_COMMAND_SURFACES.includes(surface) ? invocable : []) {
    const name = slashName(skill.name);
    // A command that a skill names after itself still brings its files.
    add({
      name,
      skill,
      explicit: skill.head.commands?.find((own) => own.name === name && own.surfaces.includes(surface)),
    });
  }
  for (const skill of invocable) {
    for (const explicit of skill.head.commands ?? [])
      if (explicit.surfaces.includes(surface)) add({ name: explicit.name, skill, explicit });
  }
  return commands;
}

export const commandsIn = perObject((catalog: Catalog) => commandsOfSkills(catalog, activeSkills(catalog)));

export const hintOf = ({ skill, explicit }: Command): string | undefined =>
  explicit?.argumentHint || skill.head.argumentHint;
export const summaryOf = ({ skill, explicit }: Command): string =>
  explicit?.summary || skill.head.description;
