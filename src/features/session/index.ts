export { verifyNative } from './operations';
