import { statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, messageOf } from '../../base/errors';
import { isInside, realPath, shownPath, typedPath } from '../../base/paths';
import { readSection } from './config';

const maxProjects = 200;

export const projectsSection = {
  key: 'projects',
  schema: z
    .array(z.string())
    .max(maxProjects)
    .default([])
    .describe('Subfolders whose desks join this team. Each desk runs in its own folder.'),
};

/** A subfolder, perhaps a git repository of its own, whose desks join the team. */
export interface Project {
  /** Its path from the team's folder, with forward slashes. */
  name: string;
  path: string;
}

/** The projects that can be used. A fault is told, not thrown: it must not hide the team. */
export function readProjects(folder: string): { projects: Project[]; problems: string[] } {
  const projects = new Map<string, Project>();
  const problems: string[] = [];
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      problems.push(messageOf(error));
    }
  };
  attempt(() => {
    for (const entry of readSection(folder, projectsSection)) {
      attempt(() => {
        const project = projectAt(folder, entry);
        projects.set(project.path, project);
      });
    }
  });
  return { projects: [...projects.values()], problems };
}

/** Desks run in a project's folder, so a file in the repository may not point one outside it. */
export function projectAt(folder: string, entry: string): Project {
  const real = realPath(typedPath(folder, entry));
  if (real === folder || !isInside(folder, real)) {
    throw new InputError(t('The project "{0}" must be a folder inside {1}.', entry, folder));
  }
  if (!statSync(real, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(t('The project "{0}" has no folder.', entry));
  }
  return { name: shownPath(folder, real).normalize(), path: real };
}
