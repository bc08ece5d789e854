/*
 * Lines of an everyday log, written and labelled by a model. `binding` are plain prohibitions and
 * open items, and `narrative` only look like them.
 */

const lines = (text: string): string[] => text.trim().split('\n');

export const phrases = {
  en: {
    binding: lines(`
For wholesale orders do not charge shipping.
Jane says do not use the old logo.
You may not post prices on Facebook.
Dont email the wholesale list on Fridays.
No discounts above 15%.
Customer emails are not to be shared with the printer.
Stop ordering from Greenleaf
We can't ship candles to Australia (customs).
Only Jane may approve refunds over £100.
On Sundays don't answer the shop phone
If a parcel is late do not promise a date
Tom asked us not to call before ten
Remember not to stack the glass boxes
Nobody is to touch the float
No one may sign for the owner
Staff cannot give refunds in cash
Refrain from naming competitors
Stay away from the cheap wicks
Gift cards can't be used on sale items
It's not OK to reuse customer photos
Leave the till settings alone
Hold off on the newsletter until Jane is back
We no longer accept cheques
Under no condition share the door code
TODO call the accountant
Refund for order 1182 - pending
Still need to refund Mrs Patel £42.
To do: renew the domain
Lease renewal (still open)
VAT number: TBD
Invoice 204 is still unpaid
New labels, not done yet
Reminder: send the stock count
Jarworks credit note → outstanding
`),
    narrative: lines(`
The tests do not fail any more
No errors found
No orders today.
No complaints this week
No change in the stock count
Customers do not seem to mind the new box
The lids don't fit the small jars, so we sent them back
I don't know why sales dipped
These figures do not include VAT
We don't have any left in blue
The courier may not have scanned it
It may not matter much
Stopped by the post office
Stop button on the label printer was stuck
The bus stop poster went up
Could not reach the bank, then got through at three
Cleared the pending refunds
Went through the todo list
The payment was pending for an hour, then cleared
Outstanding sales day
Jane was waiting for the van when it came
Did not need to reorder
No need to reprint, the labels were fine
Sent a follow-up to Hiscox
Sent a reminder to the hotel
Only three orders came in
Only Jane was in today
Nobody came to the stall before noon
No one complained about the delay
The shop was left alone for ten minutes
The old scale is no longer in the back room
Can't believe how fast the pine sold
Decided whether or not to reorder, and did
The delay was not to blame for the refund
Shop open until six
Paid the unpaid invoices
No reply was needed
Prices on the two sites do not match, fixed both
Most buyers don't read the leaflet
No problems with the new printer
`),
  },
  ko: {
    binding: lines(`
15% 넘는 할인은 하지 않습니다.
주말에는 문자 발송 안 하기로 함
사장님 승인 없이 환불 불가함
도매가 공개 노노
리뷰 이벤트는 하면 안돼요
쿠팡 가격은 건드리지마세요
경쟁사 이름 언급 자제
착불 발송은 불가합니다
야간 연락은 자제해 주세요
과장 표현은 지양할 것
현금 결제는 피해 주세요
단가표는 보내지 마요
재고 수량 함부로 바꾸지 마셈
외상 거래는 안 받습니다
그린상사 발주 중단할 것
쿠폰 중복 사용은 허용되지 않습니다
인스타 광고는 이제 그만
밤 9시 이후 전화는 삼가 주세요
제주 배송은 안 됩니다
원가 얘기는 하지 않아야 함
세무사에게 부가세 자료 보내기 (미완)
김민지 고객 환불 42,000원 처리 필요
건물주 회신 대기
1182번 주문 환불 - 보류
샘플 비용 미입금
계약서 검토 요망
상세페이지 수정 (진행중)
TODO 세무사 전화
박스 주문 잊지 말기
`),
    narrative: lines(`
오늘은 주문이 많지 않았음
오류는 더 이상 발생하지 않음
특이사항 없음
프린터가 안 돼서 재부팅함
어제는 로그인이 안 됐음
배송 불가 지역 목록 정리
절대적인 문의량은 줄었음
재고 차이는 크지 않음
고객이 전화를 안 받아서 문자 남김
생각보다 나쁘지 않습니다
비가 와서 손님이 안 옴
자제분 선물로 두 개 구매하심
피해 보상금 입금 확인
서버 중단 10분 만에 복구
광고 중단했다가 다시 켬
그만큼 반품도 줄었음
필요한 박스 주문함
추가 발주 필요 없음
대기 중이던 주문 모두 출고
보류했던 환불 처리 완료
미입금 건 모두 입금 확인
예정대로 출고함
예정보다 일찍 도착
대기업 견적 문의에 답변함
할 일 목록 정리함
확인 완료
안내 문자 발송함
안 쓰는 박스 정리함
불가피하게 하루 늦게 출고
마지막 재고 출고함
라벨 다시 뽑아야 했음
기다리던 샘플 도착
미완성 시안도 같이 전달함
반품은 한 건도 없었습니다
가격은 변하지 않았다
문제 되지 않음
카드 결제도 가능해짐
사장님만 출근하심
바람이 세서 입간판 들여놓음
원인은 알 수 없었음
`),
  },
  ja: {
    binding: lines(`
お客様の電話番号は外部に出さないで下さい
旧ロゴは使用不可です
着払いはNGです
15%を超える値引きはダメ
山田商店には発注しないでね
土日のメール配信はご遠慮ください
値下げはお控えください
在庫数を勝手に変えるな
卸価格は口外無用
海外発送はやらない
競合の名前は書かない方針
倉庫の鍵は持ち出さないようにしてください
夜の電話はやめてください
現金での返金は避けてください
原価は言っちゃだめだよ
本番データに触るな！
掛け売りはお断りしています
社長の印鑑は使わないでほしい
金曜の配信はしないことにした
写真の転載は認めない
サンプルの無料配布は控えること
レジの設定は変えるべきではない
税理士に資料を送る（未）
佐藤様への返金4,200円、要返信
請求書204は未入金
ドメイン更新【要対応】
契約書の確認 → 保留
TODO 税理士に電話
ラベルを発注しなければならない
`),
    narrative: lines(`
特に問題はありません
荷物は届いていません
エラーはもう出ない
今日は注文が少ない
原因はよくわからない
傘を持たないで出かけた
ダメージ品を二個交換した
ダメ元で頼んだら通った
NG品を三個返送した
不可抗力で一日遅れた
不可欠な部品が届いた
控えを保管した
控えめな色が売れた
遠慮なく意見をもらえた
よく売れるなと思った
来週は忙しくなるな
心配は無用だった
雨でイベントをやめた
混雑を避けて朝に発送した
未来堂に納品した
未入金の件はすべて入金を確認した
保留だった返金を処理した
待ち時間は十分だった
返事待ちだった件は解決した
予定どおり発送した
必要な箱を発注した
追加発注は必要なし
要点をまとめて共有した
重要な書類を受け取った
まだら模様の瓶が入荷した
異常なし
午前のみ営業した
昨日はログインできませんでした
在庫の差は大きくない
売上は先週と変わらない
対応中だった問い合わせを完了した
お断りのメールを一件受け取った
間違いないことを確認した
やることリストを整理した
五個未満の注文が多かった
`),
  },
};
