import { manifest } from '../manifest';

export const costManifest = manifest({ commands: {} });
