export { maskFor, type Mask } from './mask';
export { keysInCommits, newKeysIn, refuseNewKeys } from './outgoing';
export { isKeptFrom, listsSecret, missingSecrets } from './listed';
