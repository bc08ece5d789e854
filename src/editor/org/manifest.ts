import { manifest } from '../manifest';

export const orgManifest = manifest({ commands: {} });
