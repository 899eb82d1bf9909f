// The `topic` with the number or name in $topic, or the largest.
#include dashboard/parts/topics
WITH problem, [topic IN topics
  WHERE toLower(trim(toString($topic))) IN ['', toString(topic.number), toLower(topic.name)]][0] AS topic
WITH topic, 'topic ' + topic.number + ', ‘' + topic.name + '’' AS title, coalesce(problem,
  CASE WHEN topic IS NULL THEN 'No topic has the number or name ‘' + $topic + '’. All topics lists them.' END) AS problem
