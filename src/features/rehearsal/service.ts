import { isRehearsal, rehearsalHome } from '../../base/state';
import { rehearsalEnvironment } from './environment';
import { startScriptedModel } from '../../agents/claude/scripted/model';
import { tourScript } from './tour';
import type { Office } from '../../core/office/office';

export async function joinRehearsal({ launcher, lifetime }: Office): Promise<void> {
  if (!isRehearsal()) return;
  const model = await startScriptedModel(tourScript);
  launcher.rehearsal = rehearsalEnvironment(rehearsalHome(), model.url);
  lifetime.onClose(() => model.close());
}
