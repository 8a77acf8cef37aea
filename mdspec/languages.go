package mdspec

// A language is one row of the table of keywords. Reading another language
// needs a row here and nothing else. Steps and obligations are in capitals.
type language struct {
	// The keywords of headings.
	requirement, scenario, purpose, requirements []string
	// The words that make a heading of requirements that of a delta section.
	added, modified, removed, renamed []string

	// The keywords of steps. Those in other have no counterpart in Gherkin, and are their own type.
	given, when, then, and, but, other []string
	// common lists the keywords of steps that also begin ordinary sentences.
	common []string
	// notSteps are words that merely begin with the keyword of a step.
	notSteps []string

	// The words of obligation, and those that negate one.
	must, should, may, mustNot, shouldNot, not []string
	// neutral words belong to such a phrase, and change nothing in it.
	neutral []string
	// notBeforeModal negates only the word of obligation that follows it.
	notBeforeModal []string
	// mayUnlessNegated permits, but forbids if a negation comes later in the sentence.
	mayUnlessNegated []string
}

type words = []string

// languages has English first, since it is the most likely and OpenSpec reads no other.
var languages = [...]language{
	{
		requirement: words{"Requirement"}, scenario: words{"Scenario"}, purpose: words{"Purpose"}, requirements: words{"Requirements"},
		added: words{"ADDED"}, modified: words{"MODIFIED"}, removed: words{"REMOVED"}, renamed: words{"RENAMED"},
		given: words{"GIVEN"}, when: words{"WHEN"}, then: words{"THEN"}, and: words{"AND"}, but: words{"BUT"},
		other:  words{"IF", "OR", "ELSE", "WHILE", "WHERE"},
		common: words{"IF", "OR", "ELSE", "WHILE", "WHERE"},
		must:   words{"SHALL", "MUST"}, should: words{"SHOULD"}, may: words{"MAY"}, not: words{"NOT", "NEVER"}, neutral: words{"ALWAYS"},
	},
	{ // Chinese, as in OpenSpec's Chinese edition, and in traditional characters
		requirement: words{"需求"}, scenario: words{"场景", "場景", "情境"}, purpose: words{"目的"}, requirements: words{"需求"},
		added: words{"新增"}, modified: words{"修改"}, removed: words{"移除"}, renamed: words{"重命名"},
		given: words{"假设", "假設", "假如", "给定", "給定"}, when: words{"当", "當"}, then: words{"那么", "那麼", "则", "則"},
		and: words{"并且", "並且", "而且", "且"}, but: words{"但是"},
		notSteps: words{"当前", "当然", "当天", "当日", "当地", "当时", "当該", "当社", "当初", "当月", "當前", "當然", "當天", "當日", "當地", "當時"},
		must:     words{"必须", "必須"}, should: words{"应当", "应该", "應當", "應該"}, may: words{"可以"}, mustNot: words{"禁止", "不得"}, not: words{"不"},
	},
	{ // Spanish
		requirement: words{"Requisito", "Requerimiento"}, scenario: words{"Escenario"},
		purpose: words{"Propósito"}, requirements: words{"Requisitos", "Requerimientos"},
		added: words{"AÑADIDOS", "AGREGADOS"}, modified: words{"MODIFICADOS"}, removed: words{"ELIMINADOS"}, renamed: words{"RENOMBRADOS"},
		given: words{"DADO QUE", "DADO", "DADA", "DADOS", "DADAS"}, when: words{"CUANDO"}, then: words{"ENTONCES"}, and: words{"Y"}, but: words{"PERO"},
		common: words{"Y", "DADOS"},
		must:   words{"DEBE", "DEBEN", "DEBERÁ", "DEBERÁN"}, should: words{"DEBERÍA", "DEBERÍAN"}, may: words{"PUEDE", "PUEDEN", "PODRÁ", "PODRÁN"},
		not: words{"NUNCA"}, notBeforeModal: words{"NO"}, neutral: words{"SIEMPRE"},
	},
	{ // Portuguese, less the words that it shares with Spanish
		scenario: words{"Cenário"}, purpose: words{"Finalidade"},
		added: words{"ADICIONADOS"}, removed: words{"REMOVIDOS"}, renamed: words{"RENOMEADOS"},
		when: words{"QUANDO"}, then: words{"ENTÃO", "ENTAO"}, and: words{"E"}, but: words{"MAS"},
		common: words{"E", "MAS"},
		must:   words{"DEVE", "DEVEM", "DEVERÁ", "DEVERÃO"}, should: words{"DEVERIA", "DEVERIAM"}, may: words{"PODE", "PODEM", "PODERÁ"},
		not: words{"NÃO"}, neutral: words{"SEMPRE"},
	},
	{ // French
		requirement: words{"Exigence"}, scenario: words{"Scénario"}, purpose: words{"Objectif", "Objet"}, requirements: words{"Exigences"},
		added: words{"AJOUTÉES"}, modified: words{"MODIFIÉES"}, removed: words{"SUPPRIMÉES"}, renamed: words{"RENOMMÉES"},
		given: words{"ÉTANT DONNÉ QUE", "ÉTANT DONNÉ", "ETANT DONNÉ", "SOIT"}, when: words{"QUAND", "LORSQUE"}, then: words{"ALORS"},
		and: words{"ET"}, but: words{"MAIS"},
		common: words{"ET", "SOIT"},
		must:   words{"DOIT", "DOIVENT", "DEVRA", "DEVRONT"}, should: words{"DEVRAIT", "DEVRAIENT"}, may: words{"PEUT", "PEUVENT", "POURRA"},
		not: words{"PAS", "JAMAIS"}, neutral: words{"NE", "TOUJOURS"},
	},
	{ // German
		requirement: words{"Anforderung"}, scenario: words{"Szenario"}, purpose: words{"Zweck"}, requirements: words{"Anforderungen"},
		added: words{"HINZUGEFÜGTE"}, modified: words{"GEÄNDERTE"}, removed: words{"ENTFERNTE"}, renamed: words{"UMBENANNTE"},
		given: words{"GEGEBEN SEI", "GEGEBEN", "ANGENOMMEN"}, when: words{"WENN"}, then: words{"DANN"}, and: words{"UND"}, but: words{"ABER"},
		must: words{"MUSS", "MÜSSEN"}, should: words{"SOLL", "SOLLEN", "SOLLTE", "SOLLTEN"}, may: words{"KANN", "KÖNNEN"},
		mayUnlessNegated: words{"DARF", "DÜRFEN"}, not: words{"NICHT", "NIE", "NIEMALS", "KEIN", "KEINE", "KEINEN"}, neutral: words{"IMMER"},
	},
	{ // Italian
		purpose: words{"Scopo"}, requirements: words{"Requisiti"},
		added: words{"AGGIUNTI"}, modified: words{"MODIFICATI"}, removed: words{"RIMOSSI"}, renamed: words{"RINOMINATI"},
		given: words{"DATO CHE", "DATO"}, then: words{"ALLORA"}, common: words{"DATO"},
		must: words{"DEVONO"}, should: words{"DOVREBBE", "DOVREBBERO"}, may: words{"PUÒ", "POSSONO"}, notBeforeModal: words{"NON"},
	},
	{ // Russian
		requirement: words{"Требование"}, scenario: words{"Сценарий"}, purpose: words{"Назначение", "Цель"}, requirements: words{"Требования"},
		added: words{"ДОБАВЛЕННЫЕ"}, modified: words{"ИЗМЕНЁННЫЕ", "ИЗМЕНЕННЫЕ"}, removed: words{"УДАЛЁННЫЕ", "УДАЛЕННЫЕ"}, renamed: words{"ПЕРЕИМЕНОВАННЫЕ"},
		given: words{"ДАНО", "ДОПУСТИМ", "ПУСТЬ"}, when: words{"КОГДА", "ЕСЛИ"}, then: words{"ТОГДА", "ТО"}, and: words{"И"}, but: words{"НО"},
		common: words{"ЕСЛИ", "ТО", "И", "НО"},
		must:   words{"ДОЛЖЕН", "ДОЛЖНА", "ДОЛЖНО", "ДОЛЖНЫ", "ОБЯЗАН", "ОБЯЗАНА", "ОБЯЗАНЫ"}, should: words{"СЛЕДУЕТ", "РЕКОМЕНДУЕТСЯ"},
		may: words{"МОЖЕТ", "МОГУТ"}, not: words{"НЕ"}, neutral: words{"ВСЕГДА", "НИКОГДА"},
	},
	{ // Japanese, where an obligation is the ending of a verb
		requirement: words{"要件", "要求"}, scenario: words{"シナリオ"}, requirements: words{"要件", "要求"},
		added: words{"追加された", "追加"}, modified: words{"変更された", "変更"}, removed: words{"削除された", "削除"}, renamed: words{"名前変更された", "名前変更"},
		given: words{"前提"}, when: words{"もし", "条件", "操作"}, then: words{"ならば", "結果"}, and: words{"かつ", "そして"}, but: words{"しかし", "ただし"},
		common: words{"条件", "操作", "結果"}, notSteps: words{"もしく", "前提条件", "前提と", "かつて"},
		must:   words{"しなければならない", "なければならない", "しなければなりません", "なければなりません", "するものとする", "ものとする"},
		should: words{"すべきである", "べきである", "すべき", "べき", "することが望ましい"}, may: words{"してもよい", "てもよい", "しても良い", "ても良い"},
		mustNot:   words{"してはならない", "てはならない", "してはいけない", "てはいけない", "してはなりません", "しないものとする"},
		shouldNot: words{"すべきではない", "べきではない", "すべきでない", "べきでない"},
	},
	{ // Korean, likewise
		requirement: words{"요구사항", "요구 사항"}, scenario: words{"시나리오"}, purpose: words{"목적"}, requirements: words{"요구사항", "요구 사항"},
		added: words{"추가된"}, modified: words{"수정된", "변경된"}, removed: words{"삭제된", "제거된"}, renamed: words{"이름 변경된"},
		given: words{"조건", "먼저", "전제"}, when: words{"만일", "만약"}, then: words{"그러면"}, and: words{"그리고"}, but: words{"하지만"},
		common: words{"조건", "먼저", "전제"},
		must:   words{"해야 한다", "하여야 한다", "야 한다", "해야 합니다", "야 합니다", "해야 하며", "야 하며"},
		should: words{"하는 것이 좋다", "것이 좋다", "하는 것이 좋습니다", "하는 것을 권장한다"}, may: words{"할 수 있다", "할 수 있습니다", "해도 된다"},
		mustNot: words{"해서는 안 된다", "서는 안 된다", "하면 안 된다", "해서는 안 됩니다", "하지 않아야 한다", "지 않아야 한다", "하지 말아야 한다"},
		neutral: words{"반드시"},
	},
}
