import { manifest } from '../manifest';

export const queueManifest = manifest({ commands: {} });
