export { rehearsalEnvironment } from './environment';
export { messengerScript } from './messenger';
export { startScriptedModel } from '../../agents/claude/scripted/model';
export { rehearsalScript } from './script';
