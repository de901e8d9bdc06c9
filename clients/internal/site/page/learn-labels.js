// The engine labels its pictures in English. These are the same labels in Korean.

/** @import {Picture} from './protocol.js' */

const nouns = new Map(Object.entries({
  move: '이동', throw: '던지기', heavy: '강공격', jab: '잽', shot: '사격', server: '서버', relay: '릴레이', ended: '종료',
  warped: '워프', corrected: '보정', 'denied hit': '명중 취소', 'hit undone': '피격 취소', 'waiting on its own link': '자기 회선을 기다리는 중',
  input: '입력', update: '갱신', output: '출력', spike: '스파이크', 'backlog and dropped time': '밀린 시간과 버린 시간',
  'Each tick against its budget': '틱별 작업량과 예산', 'Timers in the confirmed world': '확정된 월드의 타이머', 'Distance walked': '걸은 거리', 'Server time': '서버 시간',
}));

/** @type {[RegExp, string][]} A longer phrase comes before any that is part of it. */
const phrases = [
  [/^(\d+ ms) ping$/, '핑 $1'], [/^(\d+ ms) direct$/, '직접 연결 $1'], [/arrives at (\d+ ms)/, '$1 도착'], [/runs in tick (\d+)$/, '$1번 틱에 실행'], [/^ticks (\d+) to (\d+)$/, '틱 $1–$2'], [/\btick (\d+)$/, '틱 $1'],
  [/^waiting for (.*)/, '$1 기다리는 중'], [/^stalled (.*)/, '$1 멈춤'], [/, rewound (.*)/, ', $1 되감음'], [/^refused: cooldown$/, '거부: 쿨다운'],
  [/hit in cover −/, '엄폐 중 피격 −'], [/surprise hit −/, '못 보고 피격 −'], [/\bhit −/, '피격 −'], [/\bdead\b/, '사망'],
  [/^heavy /, '강공격 '], [/^jab /, '잽 '], [/^throw /, '잡기 '], [/ startup$/, ' 선딜레이'], [/ active$/, ' 타격'], [/ recovery$/, ' 후딜레이'],
  [/^mean (.*), maximum (.*), (\d+) overruns?$/, '평균 $1, 최대 $2, 초과 $3회'], [/^budget /, '예산 '], [/^backlog, at most /, '밀린 시간, 최대 '],
  [/^snapshots sent, up to (.*) apart$/, '스냅샷 전송, 최대 간격 $1'], [/ ms behind$/, ' ms 밀림'],
  [/^(\d+) fired \(dot\), (\d+) cancelled \(cross\), (\d+) restarted early$/, '발동 $1(점), 취소 $2(가위표), 도중 재시작 $3'],
  [/ cooldown$/, ' 쿨다운'], [/ respawn$/, ' 리스폰'], [/ poison bite$/, ' 독 피해'], [/ poison end$/, ' 독 종료'], [/\bpoison\b/, '독'], [/ refused$/, ' 거부'],
  [/^Over (.*) left: each wait that was skipped is still owed.$/, '남은 시간이 $1를 넘는 것은 건너뛴 대기 시간이 쌓이기 때문입니다.'],
  [/^Units a second at (\d+ Hz)/, '$1에서 초당 이동 거리'], [/^(\d+) units$/, '$1유닛'],
  [/The reply says/, '응답의 시각은'], [/With half the round trip,/, '왕복의 절반을 더한'], [/ makes it/, '의 추정은'], [/It is really/, '실제로는'],
  [/^request, /, '요청 '], [/^reply, /, '응답 '], [/^reads /, '시각 '], [/^half the round trip, /, '왕복의 절반 '],
  [/^Each estimate's error, from (\S+) to (.*)/, '추정 오차, $1 ~ $2'], [/^worst /, '최대 '], [/^jumps /, '튐 '],
];

/** @param {string} text */
const inKorean = text => nouns.get(text) ?? phrases.reduce((said, [phrase, korean]) => said.replace(phrase, korean), text);

/** Translates a picture in place. A label that is not listed stays as it is. @param {Picture} picture */
export function labelInKorean(picture) {
  picture.note &&= inKorean(picture.note);
  for (const item of picture.items) {
    if (item[0] === 'text') item[8] = inKorean(item[8]);
  }
}
