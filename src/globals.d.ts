/** The version in package.json, put in by the build. */
declare const DESKS_VERSION: string;
/** The name of the CLI's bundle in `dist`. It holds a hash, so compiled code is never stale. */
declare const DESKS_CLI_BUNDLE: string;
