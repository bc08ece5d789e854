import { manifest } from '../manifest';

export const jobManifest = manifest({ commands: {} });
