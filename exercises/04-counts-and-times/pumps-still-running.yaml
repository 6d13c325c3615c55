title:
  en: Pumps that had not failed yet
  ko: 아직 고장 나지 않은 펌프
topics: [exponential, censoring]
prompt:
  en: >-
    Six pumps were tested for 12 months. Four failed, at the times given. Two were still running
    when the test ended.
  ko: >-
    펌프 여섯 대를 12개월 동안 시험했습니다. 네 대는 아래의 시점에 고장 났고, 두 대는 시험이 끝날
    때까지 돌아갔습니다.
model: exponential
data: [2, 5, 7, 11]
censored: [12, 12]
parts:
  - ask: likelihood
  - ask: mle
