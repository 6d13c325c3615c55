title: {en: Why the logarithm, ko: 로그를 취하는 이유}
prompt:
  en: We maximise $\log L$ in place of $L$.
  ko: $L$ 대신 $\log L$을 최대화합니다.
parts:
  - ask: choice
    prompt: {en: "Why is that allowed?", ko: "그래도 되는 이유는 무엇입니까?"}
    hints: [{en: Think of the order of two numbers., ko: 두 수의 순서를 생각해 보세요.}]
    explanation: {en: An increasing function keeps the order., ko: 증가함수는 순서를 바꾸지 않습니다.}
    options:
      - text: {en: The logarithm is linear, ko: 로그가 선형이므로}
      - text: {en: The logarithm is increasing, ko: 로그가 증가함수이므로}
        correct: true
      - text: {en: The logarithm is positive, ko: 로그가 양수이므로}
