/** The version in package.json, put in by the build. */
declare const DESKS_VERSION: string;
/** For src/start.ts alone: which program it starts, and the bundle's name, which holds a hash of it. */
declare const DESKS_PROGRAM: 'cli' | 'office';
declare const DESKS_BUNDLE: string;
