export { rehearsalEnvironment } from './environment';
export { messengerScript } from './messenger';
export { startScriptedModel } from './model';
export { rehearsalScript } from './script';
