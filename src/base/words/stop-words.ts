/** Words that say nothing of what a request is about: grammar, politeness, and what every agent does. */
export const stopWords = `
a about above across after again all already also always am an and another any anyone anything are
around as at be because been before being below between both but by can cannot could did do does
doing done down during each eg either else etc even ever every everything few for from further had
has have having he her here him his how i ie if in including into is it its just let like ll many may
me might more most much must my no nor not now of off on once one only onto or other our out over own
per please rather re same shall she should since so some someone something such than that the their
them then there these they this those through to too under until up upon us ve versus very via vs was
we well were what whatever when whenever where whether which while who whom whose why will with
within without would yet you your
able advanced agent ask assist assistance assistant based best call called capable case
comprehensive covers deep desk effective efficient ensure example expert expertise focus general
generic get give go going good great handle help helper helpful invoke job kind know look make manage
matter misc miscellaneous multiple necessary need new perform powerful proactive proactively
professional provide purpose related request require required responsible send senior smart specialist
specialized specializing specific specifically stuff subagent take task tell thanks thing todo try use
used useful user using various versatile want way work

이 그 저 것 거 수 등 및 또는 그리고 하지만 좀 때 경우 모든 모두 여러 가지 각종 다양 기타 일 일반 범용 전반 관련 관한 대한
대해 대해서 위한 위해 통해 따라 같은 있는 있을 있으면 있습니다 없는 하는 할 한 합니다 한다 해 해줘 해요 해주세요 하세요 줘 주세요 주는
줍니다 어떻게 어떤 무엇 뭐 언제 어디 누가 얼마 얼마나 이번 다음 우리 제가 내 새 잘 더 부탁 드립니다 알려줘 알려 봐줘 찾아줘 만들어줘 만들어
데스크 에이전트 어시스턴트 도우미 담당 담당자 전문 전문가 업무 작업 요청 처리 수행 사용 호출 필요 유용 팀 보내 보내세요 보낸다 보냅니다
맡는 맡는다 맡습니다 돕는 돕는다 돕습니다 도와 도와줘 도와주는 도와줍니다 도와드립니다 도움 무엇이든 무엇이든지 뭐든 뭐든지 언제든 언제든지 것이든 일이든

デスク エージェント アシスタント チーム タスク ヘルパー 担当 担当者 専門 専門家 仕事 業務 作業 依頼 処理 使用 利用 必要 場合 関連 関する
様々 色々 各種 汎用 一般 全般 便利 何 何でも 事 時 等 他 的 者 用 際 方 件 私 今 及び 送 送る 行う 使う 手伝う 願い お願い 下さい 教える 呼ぶ
呼び出す 見る 作る 欲しい
`;

/** Words that fit nearly any line of work. They tip a choice, but never make one. */
export const broadWords = `
analyze build check create design develop engineer find generate implement improve modern optimize
pattern practice review solution strategy support system update write
관리 검토 분석 생성 작성 지원 확인 개선 설계
管理 作成 分析 支援 対応 確認 改善 設計 生成
`;
