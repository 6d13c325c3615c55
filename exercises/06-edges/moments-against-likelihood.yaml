title:
  en: Two methods disagree
  ko: 두 방법이 엇갈릴 때
topics: [uniform, moments]
prompt:
  en: >-
    A machine leaves offcuts whose length is uniform between 0 and $b$ centimetres. The method of
    moments matches the mean of the model to the average of the data.
  ko: >-
    어떤 기계에서 나오는 자투리의 길이는 0과 $b$센티미터 사이의 균등분포를 따릅니다. 모멘트 방법은
    모형의 평균을 데이터의 평균에 맞추는 방법입니다.
model: uniform
known: {a: 0}
data: [1, 2, 2, 11]
parts:
  - ask: value
    id: moment
    prompt:
      en: What is the moment estimate of $b$?
      ko: 모멘트 방법으로 구한 $b$의 추정값은 얼마인가요?
    answer: 2 xbar
    mistakes:
      - answer: xbar
        reason: mean-for-endpoint
        feedback:
          en: The mean of the model is the middle of the interval, not its end.
          ko: 모형의 평균은 구간의 끝이 아니라 가운데입니다.
    hints:
      - en: The mean of the model is $b/2$.
        ko: 모형의 평균은 $b/2$입니다.
  - ask: mle
  - ask: choice
    id: verdict
    prompt:
      en: What is wrong with the moment estimate here?
      ko: 여기서 모멘트 방법 추정값의 문제는 무엇인가요?
    options:
      - text:
          en: It rules out one of the offcuts.
          ko: 그 값에서는 자투리 하나가 나올 수 없다.
        correct: true
        reason:
          en: >-
            Its likelihood is 0. A maximum likelihood estimate never contradicts the data in this
            way.
          ko: >-
            그 값의 가능도는 0입니다. 최대가능도 추정값은 이렇게 데이터와 모순되는 일이 없습니다.
      - text:
          en: Its formula is biased downwards.
          ko: 평균적으로 참값보다 작게 나오는 추정량이다.
        reason:
          en: Twice the average is exactly unbiased for the endpoint.
          ko: 표본평균의 두 배는 끝점의 비편향 추정량입니다.
      - text:
          en: It ignores most of the data.
          ko: 데이터의 대부분을 무시한다.
        reason:
          en: It uses every value, through their average.
          ko: 평균을 통해 모든 값을 씁니다.
