/** The version in package.json, put in by the build. */
declare const DESKS_VERSION: string;
