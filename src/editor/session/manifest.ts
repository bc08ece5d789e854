import { manifest } from '../manifest';

export const sessionManifest = manifest({ commands: {} });
