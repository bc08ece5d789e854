import { manifest } from '../../../editor/manifest';

export const serversManifest = manifest({ commands: {} });
