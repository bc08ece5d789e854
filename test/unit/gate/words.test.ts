import { expect, test } from 'vitest';
import { planActions } from '../../../src/features/gate/request';
import { kindByName } from '../../../src/features/gate/rules/names';
import { mcpActions } from '../../../src/features/gate/rules/tools';

const cases = (byKind: Record<string, string>) =>
  Object.entries(byKind).flatMap(([kind, names]) => names.split(/\s+/).map((name) => [name, kind]));

test.each(
  cases({
    deploy: 'deploy:docs build:deploy build_deploy.sh build:deploy:prod test_and_deploy.sh',
    publish: 'publish_release_notes.py build_and_release.sh',
    send: `sendmail.py send_order_status.py send_delivery_notes.py send_pre_order_mail.py send_test_email.py
      send_status.py send_template.py price_list_upload.py upload_log.py upload_local_files.py check_stock_send_alert.py
      정산_내역_발송.py 발송_확인_메일_발송.py 注文_確認_メール_送信.py`,
    delete: 'delete_old_docs.py 발송_내역_삭제.py',
    payment: 'check_and_refund.py',
    nothing: `test:deploy test_order_send.py send_mail_test.py build:release build_upload_csv.py
      deploy:check deploy:dry-run deploy:local deploy_status.sh deploy_log.sh pre-push release_notes.py
      validate_product_upload.py check_deploy_config.sh refund_calculator.py pay_stubs.py
      upload_template.py 발송_내역.py 환불_계산.py 送信_履歴.py`,
  }),
)('the script %s is %s', (name, kind) => {
  expect(kindByName(name) ?? 'nothing').toBe(kind);
});

test.each(
  cases({
    delete: `delete_contact_list delete_list delete_chat_history delete_saved_search delete_draft
      contact_list_delete`,
    send: 'upload_customer_list post_status share_price_list',
    publish: 'publish_price_list',
    nothing: `post_list upload_status deploy_status merge_request_list trade_history list_trash
      get_publish_status API-post-search API-post-database-query`,
  }),
)('the tool %s is %s', (name, kind) => {
  expect(mcpActions(`mcp__shop__${name}`, {})[0]?.kind ?? 'nothing').toBe(kind);
});

const isPayment = (plan: string) => planActions(plan).some(({ kind }) => kind === 'payment');

test.each([
  'Wire USD 5,000 to the supplier',
  'Order 500 units, total cost KRW 3,000,000',
  'Send them five hundred dollars',
  'Give the winner 50€',
  '대금 오십만 원을 지불합니다',
  '거래처에 오십만 원을 보냅니다',
  '代金十万円を振り込みます',
  '仕入先に十万円を送ります',
  '仕入先に５０００円',
])('a plan that speaks of money is a payment: %s', (plan) => {
  expect(isPayment(plan)).toBe(true);
});

test.each([
  'Post the top 10 photos, with the payload checked',
  '하지만 원래 일정대로 지원 공지를 올립니다',
  '円グラフを三枚投稿します',
])('any other is not: %s', (plan) => {
  expect(isPayment(plan)).toBe(false);
});
