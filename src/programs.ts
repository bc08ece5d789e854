import type * as Editor from './editor/main';

/* The three programs in the bundle. Each runs only the modules that it imports. */

export const cli = (): Promise<unknown> => import('./cli/main');
export const office = (): Promise<unknown> => import('./office/main');
export const editor = (): Promise<typeof Editor> => import('./editor/main');
