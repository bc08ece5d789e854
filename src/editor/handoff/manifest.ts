import { manifest } from '../manifest';

export const handoffManifest = manifest({ commands: {} });
