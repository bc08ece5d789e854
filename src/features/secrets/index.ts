export { keysInFiles, maskFor, type KeyInFile, type Mask } from './mask';
