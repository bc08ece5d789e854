import { manifest } from '../manifest';

export const archiveManifest = manifest({ commands: {} });
