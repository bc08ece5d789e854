import { manifest, onRow } from '../../../editor/manifest';

export const conversationManifest = manifest({
  commands: {
    'desks.openConversation': {
      title: 'Open Conversation',
      icon: 'comment',
      readOnly: true,
      menus: [onRow('desk', '1_talk')],
    },
  },
});
