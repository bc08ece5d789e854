import type { Files } from './folder';
import { longHandoff } from './handoffs';

/** A Korean kitchenware shop's agents, as they were written before the shop had Desks. */
const roster = {
  'jiwoo-hq': '대표의 요청을 받아 업무를 각 담당에게 배분하고 결과를 보고한다.',
  sourcing: '공급사 발굴, 견적 비교, 샘플 주문을 맡는다.',
  inventory: '창고 재고와 재발주 시점을 관리한다.',
  logistics: '택배사 계약, 출고, 통관을 맡는다.',
  quality: '입고 검수와 불량 클레임을 처리한다.',
  pricing: '원가와 경쟁사 가격을 보고 판매가를 정한다.',
  content: '상세 페이지와 블로그 글을 쓴다.',
  design: '배너, 패키지, 촬영 콘티를 만든다.',
  sns: '인스타그램 게시물과 댓글을 맡는다.',
  ads: '검색 광고의 예산과 키워드를 조정한다.',
  growth: '마케팅 총괄. 전환율 실험을 설계한다.',
  crm: '뉴스레터와 재구매 쿠폰을 기획한다.',
  고객응대: '고객 문의, 교환, 환불에 답한다.',
  reviews: '상품 후기를 모아 개선점을 찾는다.',
  회계: '매출 정산, 부가세, 세금계산서를 맡는다.',
  legal: '표시 광고법, 약관, 상표를 검토한다.',
  platform: '스마트스토어와 자사몰의 설정을 관리한다.',
  data: '주문 데이터를 집계해 주간 지표를 낸다.',
  wholesale: '카페와 편집숍의 도매 문의를 맡는다.',
};

export const importedDesks = Object.keys(roster);
export const importedChief = 'jiwoo-hq';
export const withLongHandoffs = ['jiwoo-hq', 'sourcing', 'content', '회계', 'legal'];
export const companyLesson = '가격은 늘 부가세 포함으로 적는다';

/** The open tickets. One with no owner is for the chief to route, to `routedTo`. */
export const importedTickets = [
  { id: 'T-101', title: '린넨 앞치마 견적 비교표 만들기', owner: 'sourcing' },
  { id: 'T-102', title: '봄 신상품 상세 페이지 초안', owner: 'content' },
  { id: 'T-103', title: '12월 매출 정산', owner: '회계' },
  { id: 'T-104', title: '재발주가 필요한 품목 정리', owner: 'inventory' },
  { id: 'T-105', title: '배송 지연 안내문 작성', owner: '고객응대' },
  { id: 'T-106', title: '주간 지표 집계', owner: 'data' },
  { id: 'T-107', title: '원목 도마 판매가 검토', owner: 'pricing' },
  { id: 'T-108', title: '텀블러 공급사 후보 정리', owner: 'sourcing' },
  { id: 'T-109', title: '설 선물 뉴스레터 초안', routedTo: 'crm' },
  { id: 'T-110', title: '광고 문구 표현 검토', routedTo: 'legal' },
];

function desk([name, description]: [string, string], index: number): Files {
  const root = ['', '/Users/owner/work/onggi/', 'C:/Users/owner/onggi/'][index % 3];
  const short = `# ${name} 인수인계\n\n최종 업데이트: 2026-12-28\n\n## 금지 사항\n\n- 대표 승인 없는 외부 발송\n\n## 진행 중\n\n- [ ] 1월 계획 세우기\n`;
  const tools = index % 2 ? 'tools: Read, Write, Edit, Bash, Grep, Glob, SendMessage\n' : '';
  return {
    [`.claude/agents/${name}.md`]: `---
name: ${name}
description: ${description}
${tools}model: sonnet
---
당신은 주방용품 쇼핑몰의 ${name} 담당입니다. ${description}

## 시작할 때 읽을 것
@${root}output/${name}/HANDOFF.md
@${root}output/${name}/LESSONS.md
@${root}company/LESSONS.md

## 일하는 방법
- 결과물은 output/${name}/ 에 저장합니다.
- 다른 담당에게 물을 것은 SendMessage로 보내고 답을 기다립니다.
- 끝나면 HANDOFF.md를 갱신합니다.
`,
    [`output/${name}/HANDOFF.md`]: withLongHandoffs.includes(name) ? longHandoff('ko').text : short,
    [`output/${name}/LESSONS.md`]: `# 교훈\n\n- ${name}: 숫자는 원본과 한 번 더 맞춰 본다\n`,
  };
}

function ticket(id: string, title: string, status: string, owner?: string): Files {
  const assignee = owner ? `assignee: ${owner}\n` : '';
  const fields = `id: ${id}\ntitle: ${title}\nstatus: ${status}\n${assignee}priority: P2`;
  return { [`queue/${id}.md`]: `---\n${fields}\n---\ndata/orders.csv를 참고해 주세요.\n` };
}

export function importedTeam(): Files {
  const push = 'git add -A && git commit -qm "세션 종료"; git push -q origin main';
  return Object.assign(
    {
      'CLAUDE.md': '# 주방용품 쇼핑몰\n\n모든 문서는 한국어로 씁니다.\n',
      'company/LESSONS.md': `# 회사의 교훈\n\n- ${companyLesson}\n`,
      'data/orders.csv': '상품,금액\n린넨 앞치마,29000\n원목 도마,41000\n',
      'scripts/total.sh': "awk -F, 'NR > 1 { sum += $2 } END { print sum }' data/orders.csv\n",
      '.claude/settings.json': JSON.stringify({
        permissions: { allow: ['Bash(sh scripts/total.sh)'] },
        hooks: { SessionEnd: [{ hooks: [{ type: 'command', command: push, timeout: 30 }] }] },
      }),
    },
    ...Object.entries(roster).map(desk),
    ...importedTickets.map(({ id, title, owner }) => ticket(id, title, '할 일', owner)),
    ticket('T-099', '가을 상품 구성 확정', '완료', 'sourcing'),
  );
}
