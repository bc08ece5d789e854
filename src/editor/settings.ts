import { workspace, type Disposable, type Uri } from 'vscode';
import type { SettingId, SettingValue } from './manifests';

export function setting<Id extends SettingId>(id: Id, scope?: Uri): SettingValue<Id> {
  // VS Code gives the manifest's default for a setting that the user has not set.
  return workspace.getConfiguration(undefined, scope).get(id) as SettingValue<Id>;
}

export function onDidChangeSetting(ids: readonly SettingId[], listener: () => void): Disposable {
  return workspace.onDidChangeConfiguration((change) => {
    if (ids.some((id) => change.affectsConfiguration(id))) listener();
  });
}
