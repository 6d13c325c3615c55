title:
  en: An exit poll
  ko: 출구조사
topics: [standard-error, bernoulli]
prompt:
  en: An exit poll asks 1,000 randomly chosen voters, and 1 marks a vote for the challenger.
  ko: 출구조사에서 유권자 1,000명을 무작위로 뽑아 물었습니다. 야당 후보에게 투표했으면 1입니다.
model: bernoulli
counts: {0: 480, 1: 520}
parts:
  - ask: mle
    harmless: [add-one-smoothing]
  - ask: standard-error
    id: error
    harmless: [divided-by-n-minus-1]
  - ask: choice
    id: call
    prompt:
      en: Can the race be called?
      ko: 당선을 확정할 수 있을까요?
    options:
      - text:
          en: 'Yes: the estimate is above one half.'
          ko: 그렇다. 추정값이 절반을 넘는다.
        reason:
          en: >-
            Another thousand voters would give another estimate. Compare the lead with the
            standard error.
          ko: 다른 1,000명에게 물으면 추정값도 달라집니다. 앞선 폭을 표준오차와 비교하세요.
      - text:
          en: 'No: 1,000 voters are too small a share of the whole electorate.'
          ko: 아니다. 1,000명은 전체 유권자에서 차지하는 비율이 너무 작다.
        reason:
          en: >-
            The standard error depends on the size of the sample, hardly at all on that of the
            population.
          ko: 표준오차는 표본의 크기로 정해지며 모집단의 크기와는 거의 무관합니다.
      - text:
          en: 'No: the lead over one half is under two standard errors.'
          ko: 아니다. 절반과의 차이가 표준오차의 두 배보다 작다.
        correct: true
        reason:
          en: A tied race would often give a poll like this one.
          ko: 실제로 동률이어도 이런 조사 결과는 흔히 나옵니다.
