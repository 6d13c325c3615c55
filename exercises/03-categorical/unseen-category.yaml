title:
  en: A category that never came up
  ko: 한 번도 나오지 않은 범주
topics: [categorical, boundary]
prompt:
  en: >-
    A birdwatcher expects four species, numbered 1 to 4, and notes each bird that visits the
    feeder.
  ko: 마당의 모이통에는 네 종의 새(1번부터 4번)가 올 수 있습니다. 찾아온 새를 차례로 기록했습니다.
model: categorical
known: {K: 4}
data: [2, 1, 2, 4, 2, 1, 2]
parts:
  - ask: mle
  - ask: choice
    id: next
    prompt:
      en: The next bird is of species 3. What does the fitted model make of that?
      ko: 다음에 온 새가 3번 종이었습니다. 추정한 모형은 이를 어떻게 볼까요?
    options:
      - text:
          en: It is rare, with probability 1/8.
          ko: 확률 1/8인 드문 일이다.
        reason:
          en: That would be the estimate after refitting with the new bird.
          ko: 그것은 새 관측값을 넣어 다시 추정한 뒤의 값입니다.
      - text:
          en: It has probability 1/4, like any species.
          ko: 다른 종과 마찬가지로 확률이 1/4이다.
        reason:
          en: Equal probabilities ignore the data.
          ko: 확률을 똑같이 두는 것은 데이터를 무시하는 것입니다.
      - text:
          en: It is impossible.
          ko: 불가능한 일이다.
        correct: true
        reason:
          en: >-
            Maximum likelihood spends no probability on what it has not seen. This is why
            forecasters smooth their counts.
          ko: >-
            최대가능도는 보지 못한 것에 확률을 나눠 주지 않습니다. 그래서 예측에서는 도수를
            평활화합니다.
