import { manifest } from '../../../editor/manifest';

export const renamesManifest = manifest({ commands: {} });
