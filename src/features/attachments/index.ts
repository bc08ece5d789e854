export { attachRequests, answerAttachRequests } from './requests';
export { splitAttachments, withAttachments } from './links';
export { attachBytes, attachFile } from './store';
