title:
  en: How many fish?
  ko: 연못의 물고기 수
topics: [capture-recapture]
prompt:
  en: >-
    A ranger marks 20 fish and releases them. A week later she nets 25, and counts those with a
    mark.
  ko: >-
    관리인이 물고기 20마리에 표지를 달아 놓아주었습니다. 일주일 뒤 25마리를 잡아 표지가 달린 것을
    세었습니다.
model: capture-recapture
known: {marked: 20, caught: 25}
data: [6]
