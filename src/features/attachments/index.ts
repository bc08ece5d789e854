export { attachRequests, answerAttachRequests } from './requests';
export { splitAttachments, withAttachments } from './links';
export { attachOption, messageWith, type Attaching } from './option';
export { attachBytes, attachFile } from './store';
