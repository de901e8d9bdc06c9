// The lesson page's own words. A lesson in any other language has the English ones round it.

const english = {
  lessons: 'Lessons', lab: 'Lab', dark: 'Dark colours',
  about: 'Guess, watch the mistake, then switch on the cure. Every figure comes from a match that runs as you read.',
  guess: 'Guess first', skip: 'Just show me', opening: 'That was the answer at the opening settings. You have changed them since.',
  mistake: 'The problem', cure: 'Cured',
  play: 'Play', pause: 'Pause', time: 'Time', speed: 'Speed',
  repeat: 'The same run, in a terminal.', inLab: 'Open it in the lab', save: 'First save %.',
  screen: "%'s screen", world: 'Confirmed world',
  /** @type {Record<string, [title: string, key: string]>} */
  panels: {
    diagram: ['Messages', 'Time runs to the right. Arrows carry commands, and grey lines the state of the world.'],
    presses: ['Commands on their way to the server', 'Time runs to the right. A command arrives at its flag, then waits for the next tick, which is the square.'],
  },
  track: 'Where % is (x), over time',
  unknown: 'There is no lesson "%". These are the ones that there are.',
  stopped: 'synclab has stopped. The page goes on once it is back at %.', failed: 'The engine has stopped (%). Reload the page to start it again.',
};

/** @typedef {typeof english} Words */

/** @type {Words} */
const korean = {
  lessons: '강의', lab: '실험실', dark: '어두운 색',
  about: '먼저 예상해 보고, 문제를 확인한 다음, 해결책을 켜 보세요. 모든 수치는 지금 실행한 경기에서 나옵니다.',
  guess: '먼저 예상해 보세요', skip: '바로 보기', opening: '처음 설정에서의 답입니다. 지금은 설정이 바뀌었습니다.',
  mistake: '문제', cure: '해결',
  play: '재생', pause: '일시 정지', time: '시간', speed: '재생 속도',
  repeat: '터미널에서 같은 경기를 실행하는 명령입니다.', inLab: '실험실에서 열기', save: '먼저 % 파일을 저장하세요.',
  screen: '%의 화면', world: '확정된 월드',
  panels: {
    diagram: ['메시지', '시간은 오른쪽으로 흐릅니다. 화살표는 명령, 회색 선은 월드의 상태입니다.'],
    presses: ['서버로 가는 명령', '시간은 오른쪽으로 흐릅니다. 명령은 깃발에서 도착하고, 네모로 표시한 다음 틱까지 기다립니다.'],
  },
  track: '시간에 따른 %의 위치(x)',
  unknown: '"%" 강의는 없습니다. 아래에서 골라 주세요.',
  stopped: 'synclab이 멈췄습니다. % 주소에서 다시 실행하면 이어집니다.', failed: '엔진이 멈췄습니다(%). 페이지를 새로 고쳐 주세요.',
};

/** @param {string} language */
export const wordsOf = language => language.split('-')[0] === 'ko' ? korean : english;

/** Puts a text in place of the %. @param {string} phrase @param {string} text */
export const fill = (phrase, text) => phrase.replace('%', () => text);
