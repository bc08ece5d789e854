import { manifest } from '../manifest';

export const delegationManifest = manifest({ commands: {} });
