import type { conversationPage } from '../../src/features/conversation/editor/contract';
import type { Send as SendOf } from '../frame/page';

export type Send = SendOf<typeof conversationPage>;
