import { manifest, onRow, whileRow } from '../../../editor/manifest';

const inHandoff = 'resourceLangId == markdown && desks.isHandoff';

export const handoffManifest = manifest({
  commands: {
    'desks.handoff.open': { title: 'Open Handoff', menus: [onRow('desk', '4_handoff@1')] },
    'desks.handoff.briefing': {
      title: 'Show Briefing',
      icon: 'eye',
      menus: [onRow('desk', '4_handoff@2'), onRow('handoff', 'inline@2')],
    },
    'desks.handoff.distill': {
      title: 'Distill Handoff',
      palette: 'desks.hasTeam || desks.isHandoff',
      icon: 'filter',
      readOnly: true,
      menus: [
        onRow('handoff-made', 'inline@1'),
        onRow('desk', '4_handoff@3'),
        { menu: 'editor/title', group: 'navigation', when: inHandoff },
      ],
    },
    'desks.handoff.undo': {
      title: 'Undo Distillation',
      palette: `${whileRow('handoff-made')} || desks.isHandoff`,
      menus: [onRow('handoff-made', '2_undo')],
    },
    'desks.handoff.addProhibition': {
      title: 'Add Prohibition…',
      menus: [onRow('handoff', '1_add@1')],
    },
    'desks.handoff.addLesson': { title: 'Add Lesson…', menus: [onRow('handoff', '1_add@2')] },
    'desks.handoff.search': {
      title: 'Search Handoff Archive…',
      readOnly: true,
      menus: [onRow('handoff-made', '3_search')],
    },
    'desks.handoff.outside': { title: 'Choose Outside Files That Desks May Load…' },
    'desks.handoff.archiveItem': { title: 'Archive Handoff Item', palette: false },
    'desks.handoff.prohibitItem': { title: 'Make a Prohibition of a Handoff Item', palette: false },
    'desks.handoff.makeTicket': { title: 'Make a Ticket of a Handoff Item', palette: false },
  },
  settings: {
    'desks.handoff.claudeCapUsd': {
      type: 'number',
      default: 1,
      minimum: 0.2,
      maximum: 20,
      scope: 'machine',
      description: 'The most that one **Distill with Claude** may cost, in US dollars.',
    },
  },
});
