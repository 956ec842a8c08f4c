import { createProject, type Files } from '../support/project.js';

export const prompt = (text: string, frontMatter = 'description: A prompt') => `---\n${frontMatter}\n---\n${text}\n`;
export const skill = (name: string, text = 'Be kind.') => prompt(text, `name: ${name}\ndescription: A skill`);

/** A project, and the option for each of its top folders. */
export function withFolders(files: Files) {
  const project = createProject(files);
  const tops = Object.keys(files).map((file) => file.split('/')[0] as string);
  const options = tops.filter((top) => ['prompts', 'resources', 'skills'].includes(top));
  return { project, folders: Object.fromEntries(options.map((top) => [top, project.path(top)])) };
}
